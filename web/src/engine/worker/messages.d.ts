/** What the page and a Python worker say to each other. */

export type ToWorker =
  | { type: "start"; needed: string[] }
  | { type: "call"; request: string }
  | { type: "need"; name: string };

export type FromWorker =
  | { type: "progress"; step: string; progress: number }
  | { type: "ready" }
  | { type: "reply"; reply?: string }
  /** The request failed, and the interpreter goes on. */
  | { type: "fault"; key: string; detail: string }
  /** The interpreter did not start, or cannot go on. */
  | { type: "dead"; detail: string };
