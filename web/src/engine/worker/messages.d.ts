/** What the page and a Python worker say to each other. */

/** The contents of site-packages, by path. */
export type Installed = Record<string, Uint8Array>;

export type Start = {
  type: "start";
  /** Optional packages that an earlier worker had installed. */
  needed: string[];
  /** Whether a stored image may be used. */
  fast: boolean;
  /** Whether to keep the downloads for a service worker that is yet to be installed. */
  keep: boolean;
  /** Whether a service worker serves the page. */
  stored: boolean;
};

export type Request =
  { type: "call"; request: string } | { type: "need"; name: string } | { type: "installed" };

export type FromWorker =
  | { type: "progress"; step: string; progress: number; fast: boolean }
  | { type: "ready" }
  /** Follows "ready", once any downloads are where the service worker will look for them. */
  | { type: "downloads-kept" }
  | { type: "reply"; reply: unknown }
  /** The request failed, and the interpreter goes on. */
  | { type: "fault"; key: string; detail: string }
  /** The interpreter did not start, or cannot go on. */
  | { type: "dead"; detail: string };
