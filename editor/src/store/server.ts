// Calls to `gaskit edit`. The page's own address has the token, so relative addresses carry it.

export class ServerError extends Error {
  /** The HTTP status, or 0 if the server could not be reached. */
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

interface Failure {
  error?: unknown;
  status?: unknown;
}

/** Half of a surrogate pair is not text to the server, and is saved as U+FFFD too. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\ufffd') : value;
}

function parse<Reply>(text: string): Reply {
  const reply = JSON.parse(text) as Reply & Failure;
  if (typeof reply.error === 'string' && typeof reply.status === 'number') {
    throw new ServerError(reply.status, reply.error);
  }
  return reply;
}

async function post(name: string, body: object, signal?: AbortSignal): Promise<Response> {
  const request = { method: 'POST', body: JSON.stringify(body, wellFormed), signal };
  const response = await fetch(`api/${name}`, request).catch((error: unknown) => {
    throw signal?.aborted ? error : new ServerError(0, 'gaskit edit is not running.');
  });
  if (response.ok) return response;
  const text = await response.text();
  if (response.headers.get('Content-Type') === 'application/json') parse(text);
  throw new ServerError(response.status, text.trim());
}

export async function call<Reply>(name: string, body: object = {}, signal?: AbortSignal): Promise<Reply> {
  return parse<Reply>(await (await post(name, body, signal)).text());
}

/** For an endpoint that answers a line at a time. Aborting the signal stops the server's work. */
export async function stream<Line>(
  name: string,
  body: object,
  onLine: (line: Line) => void,
  signal?: AbortSignal,
): Promise<void> {
  const reader = (await post(name, body, signal)).body!.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = part.value.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    for (const line of lines) onLine(parse<Line>(line));
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
