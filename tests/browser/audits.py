"""Runs axe, which the page must have loaded, in both themes."""

AUDIT = """async () => (await axe.run({resultTypes: ['violations']})).violations
    .flatMap(fault => fault.nodes.map(node => `${fault.id}: ${node.html.slice(0, 120)}`))"""
# Only colours differ between the themes.
CONTRAST = AUDIT.replace("{resultTypes", "{runOnly: ['color-contrast', 'link-in-text-block'], resultTypes")


def audit(page):
    page.emulate_media(color_scheme="light")
    faults = page.evaluate(AUDIT)
    page.emulate_media(color_scheme="dark")
    return faults + page.evaluate(CONTRAST)
