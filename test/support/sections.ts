// Two sections that cover the same ground in another order, each with something of its own.
export const RESTART = "Restart the agent after you edit its settings file.";
export const RESTART_REWORDED = "After you edit its settings file, restart the agent.";
export const KEPT = "Backups are kept for thirty days and then removed.";
export const JOBS = "The scheduler assigns each job to the least busy machine.";
export const SALT = "Passwords are hashed with a random salt before they are stored.";
export const ONLY_A = "Large uploads are split into chunks that travel in parallel.";
export const ONLY_B = "Every invoice lists the taxes that apply in your country.";

const FILLERS = {
  a: ["Our office cat sleeps on the printer.", "Lunch is served at noon on the roof.", "Visitors sign in at the desk."],
  b: ["The river floods in early spring.", "Maps hang in the west corridor.", "Bicycles belong in the shed."],
};

export const PAGE_A = `# Guide

${FILLERS.a.join(" ")}

## Running

${[RESTART, KEPT, ONLY_A, JOBS, SALT].join("\n\n")}
`;

export const PAGE_B = `# Handbook

## Operations

${[SALT, JOBS, KEPT, RESTART_REWORDED, ONLY_B].join("\n\n")}

\`\`\`sh
agent restart
\`\`\`

Tickets are answered within one working day.

## Elsewhere

${FILLERS.b.join(" ")}
`;
