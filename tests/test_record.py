import pytest

from gmkit.record import Record


class Blow(Record):
    loss: int
    soft: bool = False


def test_a_record_behaves_as_a_named_tuple():
    assert Blow(3) == Blow(loss=3) == (3, False)
    assert Blow(3)._replace(soft=True)._asdict() == {"loss": 3, "soft": True}
    with pytest.raises(AttributeError):
        Blow(3).loss = 4
    for values in ((), (1, True, 2)):
        with pytest.raises(TypeError):
            Blow(*values)
