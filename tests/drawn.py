"""Reading what a chart holds and what it says."""

from xml.etree import ElementTree

import pandas as pd
import vl_convert


def svg_texts(markup):
    """Each line of text, in order."""
    texts = ElementTree.fromstring(markup).iterfind(".//{*}text")
    return [line for text in texts for line in text.itertext()]


def texts(chart):
    return svg_texts(vl_convert.vegalite_to_svg(chart.to_dict()))


def rows_of(spec, layer=None):
    """The data of a chart's spec, or of one of its layers."""
    data = (spec if layer is None else spec["layer"][layer])["data"]
    return pd.DataFrame(data["values"] if "values" in data else spec["datasets"][data["name"]])
