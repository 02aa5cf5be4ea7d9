"""Completes each function's docstring with the command's own words for its flags."""

import re
import textwrap
from collections.abc import Callable
from typing import TypeVar

from . import _core

Function = TypeVar("Function", bound=Callable[..., object])

FLAG = re.compile(r"--([a-z][a-z-]*)")

# What differs from the command line.
OWN_WORDS = {
    "image": "Draw the answer in this .svg or .png",
    "output": "Write the cameras to this file, in the form that cameras= reads",
    "progress": "Call this with a gridcover.Progress as the work goes on",
    "quiet": "Leave the echo of the input out of str(answer)",
}


def command(name: str) -> Callable[[Function], Function]:
    def described(function: Function) -> Function:
        words = {flag.replace("-", "_"): help for flag, help in _core.flags(name)} | OWN_WORDS
        lines = ["", "    Keywords:"]
        for keyword in function.__kwdefaults__ or ():
            if keyword in words:
                help = FLAG.sub(lambda flag: flag[1].replace("-", "_") + "=", words[keyword])
                lines.append(f"        {keyword}: {help}")
        # Python 3.13 takes a docstring's indentation off, and earlier ones do not.
        summary, _, rest = (function.__doc__ or "").partition("\n")
        function.__doc__ = f"{summary}\n{textwrap.indent(textwrap.dedent(rest), '    ').rstrip()}\n" + "\n".join(lines)
        return function

    return described
