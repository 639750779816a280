"""The quick search for best splits. A reader need never open it.

A tree grows one level at a time, so that each call to NumPy serves every node of that
depth. `bins` keeps the rows sorted, `thresholds` and `subsets` find each node's best
question, `costs` scores the candidates, and `nodes` holds the tree.
"""

from impurity.search.costs import for_stacks, score
from impurity.search.growth import grow_nodes
from impurity.search.nodes import Nodes

__all__ = ["Nodes", "for_stacks", "grow_nodes", "score"]
