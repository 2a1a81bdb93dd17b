import json

import pytest


@pytest.mark.parametrize("text", ["Cleanliness is not half of faith", "2:183", ""])
def test_the_sources_are_the_command_lines(client, command_line, text):
    expected = json.loads(command_line("find", "--json", text))
    assert client.post("/api/find", json={"text": text, "id": 7}).json() == {**expected, "id": 7}


def test_an_unknown_collection_is_refused_by_name(client):
    answer = client.post("/api/find", json={"text": "charity", "collections": ["Plato"]})
    assert answer.is_client_error
    assert "Plato" in answer.text
