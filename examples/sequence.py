"""The L-tromino tilings of the 3n x 3n square, as an OEIS b-file. A second run finds its shards in the folder."""

from concurrent.futures import ThreadPoolExecutor

from gridcover import tiles

# On a Dask cluster, the executor is client.get_executor().
with ThreadPoolExecutor(2) as executor:
    for n in range(1, 8):
        answer = tiles.count(f"{3 * n}x{3 * n}", shards=8, executor=executor, checkpoint="shards")
        print(n, answer.count, flush=True)
