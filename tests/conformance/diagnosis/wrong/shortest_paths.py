from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("floyd")
VIAS = "for via in range(n)"

WRONG = [
    ("unchanged", edited("d[i][j] = d[i][via] + d[via][j]", "pass")),
    ("through the last point", edited(VIAS, "for via in range(n - 1)")),
    ("through the first point", edited(VIAS, "for via in range(1, n)")),
    ("not the outermost", miniature("paths_loop_order")),
    ("not the outermost", edited("for i in", "for via  in", VIAS, "for i in range(n)")),
    ("least largest step, not", edited("d[i][via] + d[via][j]", "max(d[i][via], d[via][j])")),
    ("does not try them all", edited(VIAS, "for via in range(0, n, 2)")),
    ("two points coincide", miniature("paths_zero_is_no_edge")),
]
