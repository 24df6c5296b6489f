// Makes the log viewer scroll through a log of any length, and step between matches in place.
// A step consists of blocks, which hold lines, and holes, which stand for lines and take their room.
// The server renders every line, and each control is a link or a form that works without this file.

const LINES_AT_ONCE = 400;
const MAX_BLOCKS = 20;
const LINE_PIXELS = 19;
/** Browsers cannot lay out a page of much over 17 million pixels. */
const MAX_PIXELS = 8e6;
const RETRY_MILLISECONDS = 4000;

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));
/** @type {(element: HTMLElement) => [number, number]} */
const range = element => [Number(element.dataset.from), Number(element.dataset.to)];
/** @type {(element: HTMLElement) => HTMLElement} */
const partOf = element => /** @type {HTMLElement} */ (element.closest('.part'));

const parts = all('.part');
const allLines = all('.hole[data-from]').map(range).reduce((sum, [from, to]) => sum + to - from + 1, 1);
const pixelsOfLine = Math.min(LINE_PIXELS, MAX_PIXELS / allLines);

/** @type {(address: string | undefined, parameters: Record<string, number>) => string} */
function withParameters(address, parameters) {
  const url = new URL(address ?? '', location.href);
  Object.entries(parameters).forEach(([name, value]) => url.searchParams.set(name, String(value)));
  return url.href;
}

/** @type {(from: number, to: number, pixels?: number) => HTMLElement[]} */
function holeFor(from, to, pixels = Math.max(LINE_PIXELS, (to - from + 1) * pixelsOfLine)) {
  const hole = document.createElement('div');
  hole.className = 'hole';
  Object.assign(hole.dataset, {from, to});
  hole.style.height = `${pixels}px`;
  return from <= to ? [hole] : [];
}

/**
 * Fetches some of a hole's lines, and keeps what the reader sees where it is.
 * @type {(hole: HTMLElement, wanted: number) => Promise<void>}
 */
async function fill(hole, wanted) {
  const [from, to] = range(hole);
  const first = Math.max(from, Math.min(wanted, to));
  const limit = Math.min(LINES_AT_ONCE, to - first + 1);
  const response = await fetch(withParameters(partOf(hole).dataset.lines, {from: first, limit}));
  const [block] = all('.block', new DOMParser().parseFromString(await response.text(), 'text/html'));
  if (!block || range(block)[1] < first) throw new Error(`status ${response.status}`);
  const start = Math.max(from, range(block)[0]);
  const end = Math.min(to, range(block)[1]);
  Object.assign(block.dataset, {from: start, to: end});

  const old = hole.getBoundingClientRect();
  const after = holeFor(end + 1, to);
  hole.replaceWith(...holeFor(from, start - 1), block, ...after);
  if (old.top < 0 && old.bottom < innerHeight) {
    scrollBy(0, (after[0] ?? block).getBoundingClientRect().bottom - old.bottom);
  } else if (old.top < 0) {
    const share = (start - from) / (to - from + 1);
    const top = start === first ? old.top + share * old.height : innerHeight / 2;
    scrollBy(0, block.getBoundingClientRect().top - top);
  }
}

/**
 * Leaves the page as long as it was.
 * @type {(block: HTMLElement) => void}
 */
function forget(block) {
  block.replaceWith(...holeFor(...range(block), block.getBoundingClientRect().height || undefined));
}

/** @type {(element: HTMLElement) => number} */
function distance(element) {
  if (element.closest('details:not([open])')) return Infinity;
  const {top, bottom} = element.getBoundingClientRect();
  return Math.max(0, top - innerHeight, -bottom);
}

/** @type {(a: HTMLElement, b: HTMLElement) => number} */
const nearestFirst = (a, b) => distance(a) - distance(b) || 0;

async function fillWhatIsNear() {
  for (;;) {
    const [hole] = all('.hole[data-from]').filter(one => distance(one) < innerHeight).sort(nearestFirst);
    if (!hole) break;
    const [from, to] = range(hole);
    const {top, bottom, height} = hole.getBoundingClientRect();
    const atTop = from + Math.floor((to - from + 1) * -top / height);
    const upwards = top < 0 && bottom < innerHeight;
    await fill(hole, upwards ? to - LINES_AT_ONCE + 1 : atTop - LINES_AT_ONCE / 4);
  }
  // A list of matches has no holes, and must get none.
  if (!document.querySelector('#matches:not([data-known])')) {
    all('.block').filter(block => block.children.length > LINES_AT_ONCE / 4).sort(nearestFirst)
        .slice(MAX_BLOCKS).forEach(forget);
  }
}

let work = Promise.resolve();
let lookPlanned = false;

/**
 * Changes to the page take turns, since each replaces holes.
 * @type {(job: () => Promise<void>) => void}
 */
function inTurn(job) {
  work = work.then(job).then(
      () => document.body.classList.remove('offline'),
      () => document.body.classList.add('offline'));
}

function look() {
  if (lookPlanned) return;
  lookPlanned = true;
  inTurn(() => {
    lookPlanned = false;
    return fillWhatIsNear();
  });
}

/** @type {(line: HTMLElement) => void} */
function select(line) {
  all('.current').forEach(other => other.classList.remove('current'));
  line.classList.add('current');
}

/** @type {(line: HTMLElement) => void} */
function reveal(line) {
  line.scrollIntoView({block: line.offsetHeight > innerHeight / 2 ? 'start' : 'center'});
}

/** @type {(part: HTMLElement, number: number) => Promise<void>} */
async function goTo(part, number) {
  const holder = () => all('[data-from]', part).find(one => range(one)[0] <= number && number <= range(one)[1]);
  let found = holder();
  for (let step = found?.closest('details'); step; step = step.parentElement?.closest('details')) {
    step.open = true;
  }
  // Very long lines may fill the first block before it gets to the line.
  for (const first of [number - LINES_AT_ONCE / 4, number]) {
    if (found?.matches('.hole')) await fill(found, first);
    found = holder();
  }
  const [line = found?.querySelector('.absent')] = all(`[data-line="${number}"]`, part);
  if (!(line instanceof HTMLElement)) return;
  select(line);
  reveal(line);
  history.replaceState(null, '', withParameters(part.dataset.page, {line: number}));
  look();
}

/** The server names the matches around the current one, and is asked again at their edge. */
function stepThroughMatches() {
  const [matches] = all('#matches[data-known]');
  const [counter] = all('#matches output');
  const [input] = /** @type {HTMLInputElement[]} */ (all('[name=find]'));
  if (!matches || !counter) return;
  const total = Number(matches.dataset.total);
  const known = new Map((matches.dataset.known ?? '').split(' ')
      .map(match => match.split(':').map(Number)).map(([number, ...place]) => [number, place]));
  /** @type {(number: number, steps: number) => number} */
  const from = (number, steps) => (number - 1 + steps + total) % total + 1;
  /** @type {(event: Event, steps: number) => void} */
  const step = (event, steps) => {
    event.preventDefault();
    const number = from(Number(counter.dataset.number), steps);
    const [part, line] = known.get(number) ?? [];
    if (!known.has(from(number, 1)) || !known.has(from(number, -1))) {
      location.href = withParameters(parts[part].dataset.page, {line});
      return;
    }
    counter.dataset.number = String(number);
    counter.textContent = number.toLocaleString('en');
    inTurn(() => goTo(parts[part], line));
  };
  all('[rel]', matches).forEach(link =>
      link.addEventListener('click', event => step(event, link.matches('[rel=next]') ? 1 : -1)));
  addEventListener('keydown', event => {
    const inLog = event.target === document.body || event.target === input;
    if (event.key === 'Enter' && inLog && input.value === input.defaultValue) step(event, event.shiftKey ? -1 : 1);
  });
  (input.value ? input : all('[rel=next]', matches)[0]).focus({preventScroll: true});
}

function foldOnRequest() {
  const [button] = all('#fold');
  button.hidden = false;
  button.addEventListener('click', () => {
    const open = button.textContent === 'Open all';
    all('.log details').forEach(step => step.toggleAttribute('open', open));
    button.textContent = open ? 'Fold all' : 'Open all';
    if (open) all('.current').forEach(reveal);
  });
}

function followFragment() {
  const number = /^#L(\d+)$/.exec(location.hash)?.[1];
  const [line] = all('.current');
  if (number) inTurn(() => goTo(line ? partOf(line) : parts[0], Number(number)));
}

addEventListener('click', event => {
  const link = event.target;
  const plain = !event.ctrlKey && !event.metaKey && !event.shiftKey;
  const listing = document.querySelector('#matches:not([data-known])');
  if (plain && !listing && link instanceof HTMLAnchorElement && link.matches('.number') && link.parentElement) {
    event.preventDefault();
    select(link.parentElement);
    history.replaceState(null, '', link.href);
  }
});
addEventListener('keydown', event => {
  if (event.key === '/' && !(event.target instanceof HTMLInputElement)) {
    event.preventDefault();
    all('[name=find]')[0].focus({preventScroll: true});
  }
});
addEventListener('toggle', event => {
  // A step that is folded by its pinned heading would otherwise vanish above the window.
  const step = event.target;
  if (step instanceof HTMLDetailsElement && !step.open) step.scrollIntoView({block: 'nearest'});
  look();
}, true);
addEventListener('scroll', look, {passive: true});
addEventListener('resize', look);
addEventListener('hashchange', followFragment);
setInterval(() => {
  all('.awaited').map(note => /** @type {HTMLElement} */ (note.parentElement)).forEach(forget);
  look();
}, RETRY_MILLISECONDS);

history.scrollRestoration = 'manual';
new ResizeObserver(([tools]) => {
  document.documentElement.style.setProperty('--tools', `${tools.borderBoxSize[0].blockSize}px`);
}).observe(all('.tools')[0]);
all('.hole[data-from]').forEach(link => link.replaceWith(...holeFor(...range(link))));
all('.current').forEach(reveal);
foldOnRequest();
stepThroughMatches();
followFragment();
look();

export {};
