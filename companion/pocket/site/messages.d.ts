// What the service worker, the shell and Python's worker tell each other.
export interface Asked {
  method: string;
  url: string;
  headers: Record<string, string>;
  body: ArrayBuffer;
}

export interface Answer {
  status: number;
  headers: [string, string][];
  body: Uint8Array<ArrayBuffer>;
}

export type News =
  { kind: "ready"; isPlaying: boolean } | { kind: "failed"; cause: string } | { kind: "displaced" };
