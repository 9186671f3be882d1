/** The environment variables by which the stack tells a handler where things are. */
export const SETTINGS = {
  drops: 'LECTERN_DROPS',
  artifacts: 'LECTERN_ARTIFACTS',
  table: 'LECTERN_TABLE',
  stateMachine: 'LECTERN_STATE_MACHINE',
  eventBus: 'LECTERN_EVENT_BUS',
  programmes: 'LECTERN_PROGRAMMES',
  portal: 'LECTERN_PORTAL',
} as const;

type Setting = keyof typeof SETTINGS;

export function optionalSetting(name: Setting): string | undefined {
  return process.env[SETTINGS[name]] || undefined;
}

export function setting(name: Setting): string {
  const value = optionalSetting(name);
  if (!value) throw new Error(`${SETTINGS[name]} is not set.`);
  return value;
}

/** Opens what a setting names on first use, and keeps it for as long as the setting stands. */
export function fromSetting<Resource>(name: Setting, open: (value: string) => Resource): () => Resource {
  let opened: { value: string; resource: Resource } | undefined;
  return () => {
    const value = setting(name);
    if (opened?.value !== value) opened = { value, resource: open(value) };
    return opened.resource;
  };
}
