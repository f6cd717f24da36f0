"""Small PDF files, built from fictional text."""

LATIN_FONT = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
JAPANESE_FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/Ryumin-Light/Encoding/UniJIS-UTF16-H/DescendantFonts[<</Type/Font"
    "/Subtype/CIDFontType0/BaseFont/Ryumin-Light/DW 1000/W[1 95 500]"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 6>>"
    "/FontDescriptor<</Type/FontDescriptor/FontName/Ryumin-Light/Flags 6/Ascent 880/Descent -120"
    "/FontBBox[0 -120 1000 880]>>>>]>>"
)
PICTURE = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"


def _drawn(x, y, size, text):
    font, encoding = ("L", "ascii") if text.isascii() else ("J", "utf-16-be")
    return f"BT /{font} {size} Tf {x} {y} Td <{text.encode(encoding).hex()}> Tj ET"


def pdf_bytes(pages, scanned=False, locked=False):
    """Return a PDF whose pages are lists of (x, y, size, text), drawn in that order."""
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        stream = "\n".join([PICTURE] * scanned + [_drawn(*line) for line in page])
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</L{LATIN_FONT}/J{JAPANESE_FONT}>>>>>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = (
        f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{LOCK * locked}>>\nstartxref\n{len(body)}\n%%EOF"
    )
    return (body + table + trailer).encode("ascii")
