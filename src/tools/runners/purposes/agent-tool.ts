import { isListed } from "../../../util/tables.ts";
import type { Purpose } from "./command.ts";

/** The agents' own tools, in lower case and without separators. */
const BUILT_IN_CHORES =
  "read readfile readmanyfiles view viewimage glob grep ls listdir listdirectory filesearch grepsearch " +
  "searchfilecontent semanticsearch codebasesearch notebookread todowrite todoread writetodos updatetodo updateplan " +
  "managetodolist taskcreate taskupdate tasklist taskget websearch googlewebsearch toolsearch askuserquestion askuser " +
  "requestuserinput enterplanmode exitplanmode savememory storememory reportintent think listmcpresources " +
  "listmcpresourcestool listmcpresourcetemplates enterworktree exitworktree schedulewakeup croncreate crondelete " +
  "cronlist teamcreate teamdelete pushnotification creategoal updategoal getgoal";

/** A tool that runs commands or code may run a check, whatever server it belongs to. */
const MAY_RUN =
  "terminal shell bash exec execute command run test tests diagnostics problems lint build compile check agent task";
const BROWSERS = "playwright puppeteer browser chrome devtools selenium browserbase";
const BY_WORD: [Purpose, words: string][] = [
  ["chore", "context7 deepwiki docs documentation linear jira atlassian confluence notion asana trello clickup"],
  ["chore", "filesystem todoist slack figma memory thinking sequentialthinking exa tavily brave perplexity"],
  ["request", "fetch webfetch firecrawl postgres postgresql mysql sqlite mongodb redis"],
];
const FORGES_AND_HOSTS =
  "github gitlab bitbucket vercel netlify railway render heroku cloudflare supabase sentry datadog grafana circleci " +
  "buildkite jenkins kubernetes aws azure gcloud";

/** The purpose of a tool that is not a shell, by its name: `WebSearch`, `mcp__linear__get_issue`. */
export function purposeOfTool(name: string): Purpose | undefined {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/);
  const has = (names: string) => words.some((word) => isListed(names, word));
  if (isListed(BUILT_IN_CHORES, words.join(""))) return "chore";
  if (has("terminal shell bash exec command test tests")) return undefined;
  if (has(BROWSERS)) return "request";
  if (has(FORGES_AND_HOSTS)) return has("issue issues docs documentation") ? "chore" : "remote-state";
  return has(MAY_RUN) ? undefined : BY_WORD.find(([, names]) => has(names))?.[0];
}
