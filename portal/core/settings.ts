/** The roles that a deployment's settings give. Teachers and chairs are known from the roster. */
export interface Staff {
  office: string[];
  registrars: { email: string; programme: string }[];
}

/** What the stack tells the portal's function, as JSON in one environment variable. */
export interface PortalSettings extends Staff {
  origin: string;
  issuer: string;
  clientId: string;
  /** The ARN of the secret that holds the client's secret. */
  clientSecret: string;
}

/** Where the provider sends a browser back to. */
export const CALLBACK_PATH = '/sign-in/callback';
