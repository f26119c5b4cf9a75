// For tests that write jobs, and run them on a server.

export { DAY, HOUR, MINUTE, timedChats as withJobs } from "../../../../test/support/timed-chats.ts";

export const cron = (keys, prompt = "Do the job.") => `---\n${keys}\n---\n${prompt}\n`;
