import { isWithheld } from "../../server/src/edits";
import { UNSEEN } from "./faults";
import { FIXES, type Trial } from "./trials";

interface Row {
  readonly workspace: string;
  readonly fix: Trial["fix"];
  readonly isFurther: boolean;
  readonly reason: string | undefined;
  readonly isRendered: boolean;
  readonly fault: string | undefined;
}

const isFaulty = ({ fault }: Row): boolean => fault !== undefined && fault !== UNSEEN;

function table(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** How many of the places get the fix. */
function offered(rows: readonly Row[]): string {
  const places = rows.filter(({ isFurther }) => !isFurther);
  return `${places.filter(({ reason }) => !reason).length} of ${places.length}`;
}

function reasonsIn(rows: readonly Row[]): string {
  const counts = new Map<string, number>();
  for (const { reason } of rows) if (reason) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([reason, count]) => `${reason} ${count}`)
    .join(", ");
}

export class Tally {
  private readonly rows: Row[] = [];

  get hasFaults(): boolean {
    return this.rows.some(isFaulty);
  }

  add(
    workspace: string,
    { fix, outcome, isFurther = false }: Trial,
    isRendered: boolean,
    fault: string | undefined,
  ): void {
    this.rows.push({ workspace, fix, isFurther, reason: isWithheld(outcome) ? outcome : undefined, isRendered, fault });
  }

  tables(): string {
    const counts = (rows: readonly Row[]): number[] => [
      rows.filter(({ reason }) => !reason).length,
      rows.filter(({ isRendered }) => isRendered).length,
      rows.filter(({ fault }) => fault === UNSEEN).length,
      rows.filter(isFaulty).length,
    ];
    const byWorkspace = [...new Set(this.rows.map(({ workspace }) => workspace))].map((name) => {
      const own = this.rows.filter(({ workspace }) => workspace === name);
      return [name, ...FIXES.map((each) => offered(own.filter(({ fix }) => fix === each))), ...counts(own)];
    });
    const byFix = FIXES.map((each) => {
      const own = this.rows.filter(({ fix }) => fix === each);
      return [each, offered(own), ...counts(own), reasonsIn(own)];
    });
    return [
      table(["Workspace", ...FIXES, "Edits", "Rendered", "Unseen", "Faulty"], byWorkspace),
      table(["Fix", "Places where offered", "Edits", "Rendered", "Unseen", "Faulty", "Withheld"], byFix),
    ].join("\n\n");
  }
}
