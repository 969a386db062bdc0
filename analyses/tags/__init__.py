"""Tag hierarchies from folksonomies.

"An Integrated Approach to Drive Ontological Structure from Folksonomie" (2014),
doi:10.5815/ijitcs.2014.12.05.
"""

from analyses.contract import Analysis
from analyses.tags.compute import compute
from analyses.tags.describe import describe
from analyses.tags.options import TagsOptions

ANALYSIS = Analysis(
    kind="tag-hierarchy",  # "tags" is the kind of its input
    reads=("tags", "documents"),
    options=TagsOptions,
    compute=compute,
    describe=describe,
)
