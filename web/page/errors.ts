// What to tell the player about anything that was thrown.

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\nin JavaScript: .*$/, "");
}
