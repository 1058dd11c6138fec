import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const BRIDGE = fileURLToPath(new URL("bridge.mjs", import.meta.url));
const ENV = { PATH: "/usr/sbin:/usr/bin:/sbin:/bin" };

/** SIOCSIFFLAGS with IFF_UP, for systems without iproute2. */
const PYTHON_UP = `import fcntl, socket, struct; fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 1))`;
const LOOPBACK_UP = `{ ip link set lo up 2>/dev/null || python3 -c '${PYTHON_UP}'; }`;

/** As root, and else through a user namespace. */
const WAYS = [
  { create: ["--net"], enter: ["--net"] },
  { create: ["--net", "--map-root-user"], enter: ["--net", "--user", "--preserve-credentials"] },
];

export interface Network {
  /** Put before a command to run it in this network. */
  prefix: string[];
  close(): void;
}

/**
 * A network namespace with nothing in it but `port` on loopback, which leads to `socket`. It lasts until closed, so a
 * worker that outlives the agent still reaches the model. Where the system allows none, programs run as they are.
 */
export async function isolatedNetwork(port: number, socket: string): Promise<Network> {
  const way = WAYS.find(
    ({ create }) =>
      spawnSync("unshare", [...create, "sh", "-c", `${LOOPBACK_UP} && command -v nsenter`], { env: ENV }).status === 0,
  );
  if (!way) return { prefix: [], close() {} };

  const command = ["sh", "-c", `${LOOPBACK_UP} && exec "$@"`, "sh", process.execPath, BRIDGE, String(port), socket];
  const bridge = spawn("unshare", [...way.create, ...command], { env: ENV, stdio: ["pipe", "pipe", "inherit"] });
  await once(bridge.stdout, "readable");
  if (!bridge.stdout.read()) throw new Error("the bridge into the network namespace did not start");
  return { prefix: ["nsenter", `--target=${bridge.pid}`, ...way.enter, "--"], close: () => bridge.stdin.end() };
}
