export { echoedCommands } from "./echoed.ts";
export { expandTask } from "./expand-task.ts";
export { isUmbrellaName, kindsNamedBy } from "./names.ts";
export { projectCommands } from "./project-commands.ts";
export type { Task } from "./task.ts";
