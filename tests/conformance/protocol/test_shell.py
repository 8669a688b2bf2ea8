from clusterspec.conformance.protocol import shell


def test_on_windows_a_path_keeps_its_backslashes_and_is_quoted_for_cmd(monkeypatch):
    monkeypatch.setattr(shell, "IS_WINDOWS", True)
    line = r'"C:\Program Files\R\Rscript.exe" tp\l' + "'exo#1.R"
    assert shell.split(line) == [r"C:\Program Files\R\Rscript.exe", "tp\\l'exo#1.R"]
    assert shell.join(shell.split(line)) == line


def test_on_windows_requests_come_from_a_file(monkeypatch):
    monkeypatch.setattr(shell, "IS_WINDOWS", True)
    command, _, request = shell.with_input(["node", r"my dir\engine.js"], ['{"id": 0}']).splitlines()
    assert (command, request) == (r'node "my dir\engine.js" < requests.txt', '{"id": 0}')


def test_elsewhere_the_rules_are_those_of_sh():
    assert shell.split(r"node 'my engine.js' a\ b") == ["node", "my engine.js", "a b"]
    assert shell.join(["node", "my engine.js"]) == "node 'my engine.js'"
    assert shell.with_input(["cat"], ["a"]) == "cat <<'END'\na\nEND"
