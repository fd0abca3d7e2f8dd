// The long stretches of a figure's walk. Each function runs inside the page, to spare a round trip for every click.

/** What a figure says and hands out as it opens ('') and in each hard case, and its captions at some steps. */
export async function readCases(figure) {
  const text = (selector) =>
    (figure.querySelector(selector)?.textContent ?? '').replace(/\s/g, ' ').replace(/\u2061/g, '');
  const settle = async () => {
    do await new Promise(requestAnimationFrame);
    while (figure.ariaBusy === 'true');
  };
  const take = (name) => {
    [...figure.querySelectorAll('button')].find((button) => button.textContent === name).click();
    return figure.querySelector('.takeaway textarea').value;
  };

  const cases = {};
  for (const chip of [undefined, ...figure.querySelectorAll('.chip')]) {
    chip?.click();
    await settle();
    const seen = {
      problem: text('.figure-problem'),
      said: ['.readout', '.formulas', '.stepper .value'].map(text).join(' ').trim(),
      badTex: document.querySelectorAll('merror, .temml-error').length,
      copied: take('Copy as a Node test'),
    };
    const link = take('Share');
    if (link !== location.href) {
      await new Promise((resolve) => {
        addEventListener('hashchange', resolve, { once: true });
        location.replace(link);
      });
    }
    cases[chip?.textContent ?? ''] = { ...seen, notice: document.querySelector('.link-notice')?.textContent };
  }

  figure.querySelector('.chip')?.click();
  await settle();
  const captions = [];
  const scrubber = figure.querySelector('.stepper input');
  for (let step = 0; scrubber && step <= Math.min(scrubber.max, 8); step++) {
    scrubber.value = step;
    scrubber.dispatchEvent(new Event('input'));
    await settle();
    captions.push(text('.figure-problem') + text('.step-caption'));
  }
  return { cases, captions };
}

/** Makes a move for each row of dice, and returns the words that no reader should see. */
export async function maul(figure, rolls) {
  const shown = (selector) => [...figure.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const pick = (items, die) => items[Math.floor(die * items.length)];
  const centerOf = (part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const drag = (part, to) => {
    const from = centerOf(part);
    for (const [type, [clientX, clientY]] of [
      ['pointerdown', from],
      ['pointermove', to],
      ['lostpointercapture', to],
    ])
      part.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerId: 1, clientX, clientY }));
  };
  const slide = (range, share) => {
    if (!range) return;
    range.value = Number(range.min) + share * (range.max - range.min);
    range.dispatchEvent(new Event('input'));
  };

  const garbled = new Set();
  for (const [kind, first, second, third, step] of rolls) {
    const handles = shown('.handle:not(.gone), .splitter:not(.gone)');
    const [handle, pane] = [pick(handles, first), figure.querySelector('.pane')];
    const { x, y, width, height } = pane.getBoundingClientRect();
    const anywhere = [x + width * (1.4 * second - 0.2), y + height * (1.4 * third - 0.2)];
    if (kind < 0.25 && handle) drag(handle, centerOf(pick(handles, second)));
    else if (kind < 0.55 && handle) drag(handle, anywhere);
    else if (kind < 0.6) drag(pane, anywhere);
    else if (kind < 0.65) handle?.dispatchEvent(new MouseEvent('dblclick', { bubbles: true }));
    else if (kind < 0.85) slide(pick(shown('.controls [type=range]'), first), pick([0, 1, third], second));
    else pick(shown('.chip, [type=radio], [type=checkbox]'), first)?.click();
    slide(figure.querySelector('.stepper input'), Math.min(1, 1.5 * step));
    do await new Promise(requestAnimationFrame);
    while (figure.ariaBusy === 'true');
    for (const { textContent } of shown('.readout, .step-caption, .formulas, .labels, .figure-problem')) {
      // One recipe really does give NaN, and its figure says so.
      const nonsense =
        figure.dataset.figure === 'miter' ? /undefined|null|Infinity|\\/ : /undefined|null|Infinity|\\|NaN/;
      if (nonsense.test(textContent)) garbled.add(textContent);
    }
  }
  return [...garbled];
}

/** What a figure shows at each of its steps. `math` has the formulas, then each other piece of maths, as plain text. */
export async function readSteps(figure) {
  const plain = (node) => {
    const parts = [...node.children].map(plain);
    const text = node.textContent.replace(/[\u2061-\u2064\u200b]/g, '').replace(/\s/g, ' ');
    switch (node.localName) {
      case 'mfrac':
        return `((${parts[0]})/(${parts[1]}))`;
      case 'msup':
        return `(${parts[0]})^(${parts[1]})`;
      case 'msub':
      case 'munder':
        return `${parts[0].trim()}_{${parts[1].trim()}}`;
      case 'msqrt':
        return `sqrt(${parts.join(' ')})`;
      case 'mphantom':
        return '';
      case 'mtext':
        return text.trim() && `"${text}"`;
      default:
        // Thousands are set apart by a comma with no space round it.
        if (/^\d{1,3}(,\d{3})+$/.test(text.replace('−', '')) && !node.querySelector('mspace'))
          return text.replaceAll(',', '');
        return parts.length > 0 ? parts.filter(Boolean).join(' ') : text;
    }
  };
  const all = (selector) => [...figure.querySelectorAll(selector)];
  const settle = async () => {
    do await new Promise(requestAnimationFrame);
    while (figure.ariaBusy === 'true' || figure.querySelector('.source[aria-busy=true]'));
  };

  await settle();
  const steps = [];
  const scrubber = figure.querySelector('.stepper input');
  for (let step = 0; step <= (scrubber?.max ?? 0); step++) {
    if (scrubber) {
      scrubber.value = step;
      scrubber.dispatchEvent(new Event('input'));
      await settle();
    }
    steps.push({
      caption: figure.querySelector('.step-caption')?.textContent,
      math: [all('.formulas math').map(plain), ...all('math:not(.formulas *)').map((math) => [plain(math)])],
      codeTitle: figure.querySelector('.source-title').textContent,
      code: all('.source:not(.idle) code').map((line) => ({ ran: line.querySelector('mark')?.textContent })),
    });
  }
  return steps;
}
