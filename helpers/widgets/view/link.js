// The line to Python: one request in flight, and whatever the reader did meanwhile goes next.

const PATIENCE = 500; // ms before the lab shows that it is waiting
const REST = 150; // ms that a slow lab lets its controls rest

export function connect(model, { onState, onWaiting }) {
  const mailbox = model.get("style") ?? model; // host.py says why
  const { slow } = model.get("outline");
  const view = Math.random().toString(36).slice(2);
  let [count, sent, queue] = [0, null, []];
  let resting, overdue, retry;
  let isOpen = true;

  // For good: Python has gone, or the view has.
  function hangUp() {
    isOpen = false;
    [resting, overdue, retry].forEach(clearTimeout);
    onWaiting("gone");
  }

  function transmit(pause) {
    // A cut connection can lose the request or its answer, so ask again, ever less often.
    retry = setTimeout(() => transmit(Math.min(2 * pause, 15000)), pause);
    try {
      model.send(sent);
    } catch {
      hangUp(); // the kernel was shut down
    }
  }

  function flush() {
    if (sent || !queue.length) return;
    [sent, queue] = [{ id: `${view}-${++count}`, steps: queue }, []];
    overdue = setTimeout(() => onWaiting("overdue"), slow ? 10 * PATIENCE : PATIENCE);
    transmit(slow ? 8000 : 2000);
  }

  function ask(step) {
    const last = queue.at(-1);
    if (step.set && last?.set) Object.assign(last.set, step.set);
    else queue.push(step);
    if (!isOpen) return;
    if (!slow) return flush();
    if (!sent) onWaiting("working");
    clearTimeout(resting);
    resting = setTimeout(flush, REST);
  }

  function receive() {
    const state = JSON.parse(mailbox.get("state"));
    if (!state.controls) return; // the lab is closing
    if (state.answers === sent?.id) {
      [overdue, retry].forEach(clearTimeout);
      sent = null;
      onWaiting(slow && queue.length ? "working" : "");
      flush();
    }
    onState(state);
  }

  mailbox.on("change:state", receive);
  model.on("comm_live_update", hangUp); // Jupyter's sign of a restart
  // It gives a widget no sign of a kernel that is shut down or has died.
  const kernel = model.widget_manager?.kernel;
  const onStatus = (_, status) => ["dead", "autorestarting"].includes(status) && hangUp();
  kernel?.statusChanged.connect(onStatus);
  kernel?.disposed.connect(hangUp);
  return {
    ask,
    receive,
    // The reader's latest value for a setting, while Python has yet to confirm it.
    unconfirmed: (name) =>
      [...(sent?.steps ?? []), ...queue].findLast((step) => name in (step.set ?? {}))?.set[name],
    close() {
      hangUp();
      mailbox.off("change:state", receive);
      kernel?.statusChanged.disconnect(onStatus);
      kernel?.disposed.disconnect(hangUp);
    },
  };
}
