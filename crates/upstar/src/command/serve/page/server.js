// Asking the server. No function here throws: what goes wrong is an answer with an `error`.

/** @typedef {{ error?: string, field?: string, [name: string]: any }} Answer */

/**
 * @param {string} route
 * @param {object} question
 * @param {AbortSignal | undefined} signal
 * @param {(response: Response) => Promise<Answer>} read
 * @returns {Promise<Answer>}
 */
async function post(route, question, signal, read) {
  try {
    const response = await fetch(route, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(question),
      signal,
    });
    return await read(response);
  } catch {
    if (signal?.aborted) {
      return { error: "Cancelled." };
    }
    return { error: "The server does not answer. Is `upstar serve` still running?" };
  }
}

/**
 * @param {object} question
 * @param {AbortSignal} [signal]
 */
export function ask(question, signal) {
  return post("ask", question, signal, (response) => response.json());
}

/**
 * As `ask`, and `hear` is told of each thing that is found on the way to the answer.
 * @param {object} question
 * @param {AbortSignal} signal
 * @param {(progress: any) => void} hear
 */
export function follow(question, signal, hear) {
  return post("follow", { ...question, progress: true }, signal, async (response) => {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = read.value.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop();
      for (const line of lines.map((text) => JSON.parse(text))) {
        if (!("progress" in line)) {
          return line;
        }
        hear(line.progress);
      }
    }
    return JSON.parse(rest);
  });
}

/**
 * The bytes of a picture that the server sent, in one of its formats. Nothing is computed again.
 * @param {object} picture
 * @param {string} format
 * @returns {Promise<{ file?: number[], warning?: string, error?: string }>}
 */
export function render(picture, format) {
  const question = { ask: "save", picture, format };
  return post("save", question, undefined, (response) => response.json());
}
