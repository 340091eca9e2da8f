import functools
import io
import tracemalloc

import numpy as np
import pytest

import gridwalk


def plain_table(grid):
    """The most wazir moves from each cell of nested lists, in which None is no data."""

    @functools.cache
    def most(row, col):
        around = [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]
        inside = [(r, c) for r, c in around if 0 <= r < len(grid) and 0 <= c < len(grid[0])]
        return max(
            (1 + most(r, c) for r, c in inside if grid[r][c] is not None and grid[r][c] > grid[row][col]),
            default=0,
        )

    return [
        [-1 if value is None else most(r, c) for c, value in enumerate(row)] for r, row in enumerate(grid)
    ]


def test_the_exercise():
    result = gridwalk.climb([[2, 4, 3, 5], [5, 4, 9, 3], [3, 4, 2, 11], [10, 9, 13, 15]])
    assert (result.moves, result.cells, result.values, result.change) == (3, 4, [2, 4, 9, 11], 9)
    assert gridwalk.climb([[3, 2, 4], [2, 1, 9], [1, 1, 7]], engine="textbook").moves == 0


@pytest.mark.parametrize(
    "dtype", ["?", "i1", "u1", "i2", ">u2", "i4", ">i4", "u4", "q", "u8", "f2", "f4", ">f8", "O"]
)
def test_every_layout_of_every_type_gives_the_plain_answer(dtype):
    random = np.random.default_rng(1)
    values = random.integers(0, 30, (13, 17)).astype(dtype)
    masked = np.ma.masked_array(values, random.random(values.shape) < 0.2)
    mixed_order = np.ma.masked_array(np.asfortranarray(values), masked.mask)
    repeated = np.broadcast_to(values[0], (4, 17))
    for array in [
        values,
        values.T,
        values[::2, ::-3],
        repeated,
        masked,
        masked.T,
        masked[1::2, 2:],
        mixed_order,
    ]:
        expected = plain_table(array.tolist())
        result = gridwalk.climb(array, moves="wazir")
        assert result.table.tolist() == expected
        assert result.moves == max(map(max, expected))


def test_an_unaligned_array_is_read():
    array = np.frombuffer(b"\0" + np.arange(6).tobytes(), int, offset=1).reshape(2, 3)
    assert gridwalk.climb(array).moves == 2


@pytest.mark.parametrize("order", "CF")
def test_a_contiguous_array_is_not_copied(order):
    array = np.zeros((1000, 1000), np.int32, order)
    array.flags.writeable = False
    tracemalloc.start()
    assert gridwalk.climb(array).moves == 0
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < array.nbytes / 10


def test_lists_keep_large_integers_exact():
    assert gridwalk.climb([[0.5, 2**53, 2**53 + 1, 2**64 - 1]]).values == [0.5, 2**53, 2**53 + 1, 2**64 - 1]
    assert gridwalk.climb([[-1, 2**63, 2**63 + 1]]).moves == 2
    assert gridwalk.climb([[1, 2, None, 4], [1, float("nan"), float("nan"), 5]]).moves == 1


def test_options():
    # RedMart's skiing puzzle, and LeetCode 2328's first example.
    ski = gridwalk.climb(
        [[4, 8, 7, 3], [2, 5, 9, 3], [6, 3, 2, 5], [4, 4, 1, 6]], moves="wazir", down=True, steepest=True
    )
    assert ski.values == [9, 5, 3, 2, 1]
    assert gridwalk.climb([[1, 1], [3, 4]], moves="wazir", count=True).count == 8
    assert gridwalk.climb([[1, 1], [3, 4]], moves="wazir", count=True, mod=5).count == 3
    assert gridwalk.climb([[1, 2, 3]], start=(0, 1)).path == [(0, 1), (0, 2)]


def test_files_are_read_as_the_command_line_reads_them(tmp_path, caplog):
    (tmp_path / "grid.csv").write_text("a,b,c\n1,2,3\n")
    saved = io.BytesIO()
    np.save(saved, np.arange(3).reshape(1, 3))
    for source in [tmp_path / "grid.csv", saved.getvalue(), "grid = [[1,2,3]]"]:
        assert gridwalk.climb(source).moves == 2
    assert len(caplog.records) == 1


def test_a_changed_array_does_not_give_mismatched_answers():
    array = np.arange(3).reshape(1, 3)
    result = gridwalk.climb(array)
    array[0, 2] = 0
    with pytest.raises(RuntimeError, match="changed"):
        _ = result.path


@pytest.mark.parametrize(
    ("grid", "error", "words"),
    [
        ([], ValueError, "no cells"),
        (np.zeros((0, 3)), ValueError, "no cells"),
        ([[1, 2], [3]], ValueError, "row 1"),
        ([[1, "2"]], TypeError, "0,1"),
        ([[1, 2**64]], ValueError, "64 bits"),
        ([1, 2], TypeError, "rows of numbers"),
        (np.zeros(3), ValueError, "2 dimensions"),
        (np.zeros((2, 2), complex), TypeError, "complex"),
        ([[None, 1]], ValueError, "start"),
    ],
)
def test_bad_grids_are_refused(grid, error, words):
    with pytest.raises(error, match=words):
        gridwalk.climb(grid)
