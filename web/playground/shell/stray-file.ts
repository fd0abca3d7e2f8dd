// A file that is dropped on a lesson opens in the sandbox, where the browser would have left the site to show it.

let waiting: File | undefined;

export function catchStrayFiles(): void {
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    // The sandbox has taken it already.
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    waiting = file;
    location.hash = '#/sandbox';
  });
}

export function takeStrayFile(): File | undefined {
  const file = waiting;
  waiting = undefined;
  return file;
}
