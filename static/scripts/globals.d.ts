// What these modules use of htmx, which a script of its own puts on the window.
declare const htmx: {
  swap(what: {
    text: string;
    sourceElement: Element;
    target: Element;
    swap: string;
  }): Promise<void>;
};

interface HtmxRequest {
  action: string;
  method: string;
  body: FormData;
  form: HTMLFormElement;
  submitter?: HTMLElement | null;
}

type HtmxEvent = CustomEvent<{
  ctx: { request?: HtmxRequest; response?: { status: number }; swap: string };
}>;

interface DocumentEventMap {
  "htmx:config:request": HtmxEvent;
  "htmx:after:swap": HtmxEvent;
  "htmx:response:error": HtmxEvent;
  "htmx:error": HtmxEvent;
  /** The server's reason, from an HX-Trigger header. */
  refused: CustomEvent<{ message: string }>;
  /** The screen is about to be drawn again. */
  painting: CustomEvent<null>;
  /** It was: at another step (`stepped`), and through no entry of this phone's (`overtaken`). */
  painted: CustomEvent<{ stepped: boolean; overtaken: boolean }>;
  sent: CustomEvent<HtmxRequest>;
  answered: CustomEvent<{ request: HtmxRequest; accepted: boolean }>;
  /** Nothing is unanswered any more. */
  idle: CustomEvent<null>;
  "server-time": CustomEvent<number>;
}
