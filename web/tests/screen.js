// An X server, for native programs and for Firefox, whose WebGL needs one.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";

import { PNG } from "pngjs";

export async function startScreen() {
  const flags = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24", "-noreset"];
  const server = spawn("Xvfb", flags, { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(server.stdout, "data");
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: undefined };
  return {
    env,
    stop: () => server.kill(),
    xdotool: (words) => execFileSync("xdotool", words.split(" "), { env, timeout: 60_000 }),
    picture({ x = 0, y = 0, width, height }) {
      const crop = ["-crop", `${width}x${height}+${x}+${y}`];
      return PNG.sync.read(execFileSync("import", ["-silent", "-window", "root", ...crop, "png24:-"], { env }));
    },
  };
}
