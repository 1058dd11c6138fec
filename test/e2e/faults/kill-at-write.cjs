// Preloaded into a process, which then kills itself at its KILL_AT-th change to the disk, halfway through if it is a write.
const fs = require("node:fs");

let remaining = Number(process.env.KILL_AT);
let isNested = false;

for (const name of ["writeFileSync", "appendFileSync", "writeSync", "renameSync", "rmSync"]) {
  const original = fs[name];
  fs[name] = (target, ...rest) => {
    if (isNested || target === 1 || target === 2) return original(target, ...rest);
    isNested = true;
    try {
      if (--remaining > 0) return original(target, ...rest);
      const [data, options] = rest;
      if (name === "writeSync") original(target, data.slice(0, data.length >> 1));
      else if (name.endsWith("FileSync")) original(target, data.slice(0, data.length >> 1), options);
    } finally {
      if (remaining <= 0) process.kill(process.pid, "SIGKILL");
      isNested = false;
    }
  };
}
