/** Why a command is not fit to run unattended on a person's machine. `unseen`: it may do anything. */
export const HAZARDS = [
  "deploys",
  "secret",
  "service",
  "installs",
  "rewrites",
  "privileged",
  "waits",
  "unseen",
] as const;

export type Hazard = (typeof HAZARDS)[number];
