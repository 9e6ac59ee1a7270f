import json
import re
import subprocess
from xml.etree import ElementTree

from strep_widgets.label.render import label_svg

MODULES = re.compile(r"(?<=d=')(M\d+ \d+h\d+v1h-\d+z)+")


def test_the_live_card_and_the_saved_label_are_the_same_svg(live_renderer, awkward_facts):
    script = f"""{live_renderer}
        const drawn = {json.dumps(awkward_facts)}.map((facts) => label.labelSvg(facts));
        process.stdout.write(JSON.stringify(drawn));"""
    run = subprocess.run(["node"], input=script.encode(), check=True, capture_output=True)
    for facts, live in zip(awkward_facts, json.loads(run.stdout), strict=True):
        # The two QR libraries may choose different masks.
        assert MODULES.sub("", live).split("><") == MODULES.sub("", label_svg(facts)).split("><")


def test_every_label_is_inert_xml_that_can_share_a_page(awkward_facts):
    drawing = {"svg", "title", "g", "text", "path", "rect", "circle", "line"}
    for facts in awkward_facts:
        root = ElementTree.fromstring(label_svg(facts).encode())
        assert root.get("role") == "img"
        assert root.get("font-family").endswith("sans-serif")
        for element in root.iter():
            assert element.tag.partition("}")[2] in drawing
            assert not [name for name in element.attrib if re.match("id|class|href|on", name)]
