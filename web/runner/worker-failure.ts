/** A call to a worker that could not be loaded would never end, so race it with this. */
export const failureOf = (worker: Worker): Promise<never> =>
  new Promise((_, reject) => {
    worker.addEventListener('error', () =>
      reject(new Error('The emulator could not be loaded. Try reloading the page.')),
    );
  });
