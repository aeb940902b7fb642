"""What can be wrong with a screen's layout, as scripts that list the flaws."""

CLIPPED = """() => {
    const flaws = [], sheet = document.querySelector("dialog");
    const {scrollWidth, clientWidth} = document.documentElement;
    if (scrollWidth > clientWidth) flaws.push("the page scrolls sideways");
    const walker = document.createTreeWalker(sheet ?? document.body, NodeFilter.SHOW_TEXT);
    // These hold what people wrote, or repeat what is whole elsewhere, and end in an ellipsis.
    const mayShrink = "bdi, .title small, .stake, .shrinks, .game b, .spoken, .effects";
    for (let text; (text = walker.nextNode()); ) {
        const holder = text.parentElement, letters = new Range();
        if (!text.data.trim() || !holder.checkVisibility() || holder.closest(mayShrink)) continue;
        letters.selectNodeContents(text);
        const box = letters.getBoundingClientRect(), slack = box.height / letters.getClientRects().length / 3;
        const frame = holder.closest(".button, .tile, .arena, .choices label, .game, .bar, .page, dialog, body");
        const limit = frame.getBoundingClientRect(), scrolls = frame.matches("dialog, body");
        const isWide = box.left < Math.max(0, limit.left) - 1 || box.right > Math.min(clientWidth, limit.right) + 1;
        const isHigh = !scrolls && (box.top < limit.top - slack || box.bottom > limit.bottom + slack);
        const isCut = getComputedStyle(holder).overflowX !== "visible" && holder.scrollWidth > holder.clientWidth + 1;
        if (isWide || isHigh || isCut) flaws.push(`cut: ${text.data}`);
    }
    const parts = [...document.querySelectorAll(".page > *")].map((part) => part.getBoundingClientRect());
    const overlap = (one, other) => one !== other && one.height && other.height
        && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1
        && Math.min(one.right, other.right) - Math.max(one.left, other.left) > 9;
    if (parts.some((one) => parts.some((other) => overlap(one, other)))) flaws.push("parts overlap");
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
