import type { Settings } from "./settings.ts";
import type { LiveWorkspace, ProjectFiles } from "./workspace.ts";

/** What judging may know besides the record. */
export interface Project {
  root: string;
  settings: Settings;
  files: ProjectFiles;
  /** Absent when a past session is replayed. */
  live?: LiveWorkspace;
}
