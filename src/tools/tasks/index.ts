export { echoedCommands } from "./echoed.ts";
export { expandTask } from "./expand-task.ts";
export { isUmbrellaName, kindsNamedBy } from "./names.ts";
export { crateSelection } from "./package-folders.ts";
export { hasEndToEndTask, projectCommands } from "./project-commands.ts";
export { compilesNothing } from "./solution-config.ts";
export type { Task } from "./task.ts";
