"""What can be wrong with a screen's layout, as scripts that list the flaws."""

FLAWS = """() => {
    const flaws = [];
    const {scrollWidth, scrollHeight} = document.documentElement;
    const mayScroll = document.querySelector(".with-games, nav ~ main, .table-page");
    const isTooTall = scrollHeight > innerHeight && !mayScroll;
    if (scrollWidth > innerWidth || isTooTall) flaws.push("the page scrolls");
    const sheet = document.querySelector("dialog");
    for (const control of (sheet ?? document).querySelectorAll("a, button, input, summary")) {
        const {width, height, left, right, bottom} = control.getBoundingClientRect();
        if (!control.checkVisibility()) continue;
        if (Math.min(width, height) < 47.5) flaws.push(`too small: ${control.outerHTML}`);
        const isTooLow = bottom > innerHeight
            && !control.closest(".games, body > :not(.page, .projector)");
        if (left < 0 || right > innerWidth || (!sheet && isTooLow)) {
            flaws.push(`off the screen: ${control.outerHTML}`);
        }
    }
    for (const hand of document.querySelectorAll(".tile:not([hidden]) .arm")) {
        if (hand.offsetWidth < 48) flaws.push(`a hand is only ${hand.offsetWidth} px`);
    }
    for (const label of document.querySelectorAll(".choices label > span, .gesture span")) {
        const word = new Range();
        word.selectNodeContents(label.lastChild);
        const isBroken = /^[A-Za-z]+$/.test(word) && word.getClientRects().length > 1;
        if (isBroken || label.scrollWidth > label.clientWidth) flaws.push(`cut: ${word}`);
    }
    for (const label of document.querySelectorAll(":is(.side, .dock, .hints) .button > span")) {
        if (!label.querySelector("bdi") && label.scrollWidth > label.clientWidth) {
            flaws.push(`cut: ${label.textContent}`);
        }
    }
    return flaws;
}"""

CLIPPED = """() => {
    const flaws = [], sheet = document.querySelector("dialog");
    const {scrollWidth, clientWidth} = document.documentElement;
    if (scrollWidth > clientWidth) flaws.push("the page scrolls sideways");
    const walker = document.createTreeWalker(sheet ?? document.body, NodeFilter.SHOW_TEXT);
    // These hold what people wrote, or repeat what is whole elsewhere, and end in an ellipsis.
    const mayShrink = "bdi, .title small, .stake, .shrinks, .game b, .spoken, .effects";
    const frames = ".button, .tile, .arena, .choices label, .game, .bar, .page, dialog, body";
    for (let text; (text = walker.nextNode()); ) {
        const holder = text.parentElement, letters = new Range();
        if (!text.data.trim() || !holder.checkVisibility() || holder.closest(mayShrink)) continue;
        letters.selectNodeContents(text);
        const box = letters.getBoundingClientRect(), frame = holder.closest(frames);
        const limit = frame.getBoundingClientRect();
        const leading = box.height / letters.getClientRects().length / 3;
        const isWide = box.left < Math.max(0, limit.left) - 1
            || box.right > Math.min(clientWidth, limit.right) + 1;
        const isHigh = !frame.matches("dialog, body")
            && (box.top < limit.top - leading || box.bottom > limit.bottom + leading);
        const isCut = getComputedStyle(holder).overflowX !== "visible"
            && holder.scrollWidth > holder.clientWidth + 1;
        if (isWide || isHigh || isCut) flaws.push(`cut: ${text.data}`);
    }
    const parts = [...document.querySelectorAll(".page > *")]
        .filter((part) => !/sticky|fixed/.test(getComputedStyle(part).position))
        .map((part) => part.getBoundingClientRect());
    const overlap = (one, other) => one !== other && one.height && other.height
        && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1
        && Math.min(one.right, other.right) - Math.max(one.left, other.left) > 9;
    if (parts.some((one) => parts.some((other) => overlap(one, other)))) flaws.push("overlap");
    return flaws;
}"""

SPOKEN = """() => {
    const page = document.body.cloneNode(true);
    for (const own of page.querySelectorAll("[translate=no], noscript, code")) own.remove();
    const texts = [], walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) texts.push(walker.currentNode.data);
    for (const name of ["aria-label", "alt", "placeholder"]) {
        for (const each of page.querySelectorAll(`[${name}]`)) texts.push(each.getAttribute(name));
    }
    return texts;
}"""
"""Everything that is shown or read aloud, but for names and codes."""
