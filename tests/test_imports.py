"""Import-linter holds the layers. This holds what lies within each: no module is in a circle."""

from graphlib import TopologicalSorter

import grimp


def test_no_imports_run_in_a_circle_late_ones_included():
    graph = grimp.build_graph("regimento", exclude_type_checking_imports=True, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # which names any circle that it meets
    assert order.index("regimento.core.rules") < order.index("regimento.core.league.fold.fold")
