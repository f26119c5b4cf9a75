// The product's name, as people see it. Variables, file names and stored formats do not follow it,
// so a workspace opens under any name.

/** The command that is typed. `bin` and a script in package.json have the same name. */
export const COMMAND: string = "brine";

export const NAME = COMMAND.charAt(0).toUpperCase() + COMMAND.slice(1);
