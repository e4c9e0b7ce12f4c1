"""CPU time and size of the frames on a cold cache: python -m benchmarks.builds [FOLDER...]

Each scene is built from nothing, twice; the table has the faster time.
"""

import gc
import sys
import time
from functools import _lru_cache_wrapper

from threadpoolctl import threadpool_limits

from lessons import catalog
from lessons.kit import Text
from lessons.kit.payload import pack


def forget_experiments(folder: str) -> None:
    for cache in (item for item in gc.get_objects() if isinstance(item, _lru_cache_wrapper)):
        if cache.__module__.startswith(f"lessons.{folder}"):
            cache.cache_clear()


def build(folder: str, scene: str) -> tuple[float, int]:
    lesson, t = catalog.lesson(folder), Text(folder)
    settings = lesson.settings(lesson.scene_query(scene))
    forget_experiments(folder)
    start = time.process_time()
    size = len(pack(lesson.stage(settings, t), t))
    return 1000 * (time.process_time() - start), size


def main(folders: list[str]) -> None:
    print("| Lesson | CPU of each scene, ms | Most frames, KB |\n|---|---|--:|")
    for folder in folders or catalog.FOLDERS:
        runs = [
            min(build(folder, scene) for _ in range(2)) for scene in catalog.lesson(folder).scenes
        ]
        times = ", ".join(f"{ms:.0f}" for ms, _ in runs)
        print(f"| {folder} | {times} | {max(size for _, size in runs) / 1000:.0f} |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main(sys.argv[1:])
