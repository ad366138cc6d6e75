// Loaded into a measured process: saves its peak memory, in KiB, as it ends.
process.on("exit", () =>
  require("node:fs").writeFileSync(process.env.PEAK_FILE, String(process.resourceUsage().maxRSS)),
);
