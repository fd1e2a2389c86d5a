"""A finished image, in the form that a notebook shows and stores."""

from base64 import b64encode
from dataclasses import dataclass
from html import escape
from io import BytesIO

from matplotlib.figure import Figure
from PIL import Image

WIDTH_PIXELS = 800


@dataclass(frozen=True, repr=False)
class Picture:
    title: str
    png: bytes

    @classmethod
    def of(cls, figure: Figure, title: str) -> "Picture":
        figure.suptitle(title, x=0.01, horizontalalignment="left", fontweight="bold")
        pixels, png = BytesIO(), BytesIO()
        figure.savefig(pixels, format="rgba", dpi="figure")
        image = Image.frombytes("RGBA", figure.canvas.get_width_height(), pixels.getvalue())
        # A palette keeps the stored notebooks small.
        image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, colors=64).save(png, "png")
        return cls(title, png.getvalue())

    def _repr_png_(self) -> tuple[str, dict[str, object]]:
        return b64encode(self.png).decode(), {"width": WIDTH_PIXELS, "alt": self.title}

    def _repr_html_(self) -> str:
        """JupyterLab prefers this, and gives a bare PNG no alt text."""
        source = f"data:image/png;base64,{b64encode(self.png).decode()}"
        return f'<img src="{source}" width="{WIDTH_PIXELS}" alt="{escape(self.title)}">'

    def __repr__(self) -> str:
        return f"<Picture: {self.title}>"
