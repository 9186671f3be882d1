/** Items that last for a while. DynamoDB deletes them some days late and a local table never, so readers check. */

/** In epoch seconds. */
export const expiryIn = (hours: number) => Math.floor(Date.now() / 1000) + hours * 3600;

export const hasExpired = ({ expires }: { expires: number }) => expires * 1000 <= Date.now();
