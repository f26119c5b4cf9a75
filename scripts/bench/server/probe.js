// Preloaded into a program under test, so that it can say what it has used: when asked, and at exit.
function report() {
  const { rss, heapUsed, external } = process.memoryUsage();
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  process.send({
    resident: rss / 2 ** 20,
    live: (heapUsed + external) / 2 ** 20,
    peak: maxRSS / 1024,
    cpu: (userCPUTime + systemCPUTime) / 1000,
  });
}

process.on("message", ({ collect }) => {
  if (collect) globalThis.gc();
  report();
});
process.on("exit", () => process.connected && report());
process.channel?.unref();
process.on("disconnect", () => process.exit(1));
