"""Pictures as people upload them."""

from io import BytesIO

from PIL import Image


def picture_of(image, form="PNG", **options):
    image.save(out := BytesIO(), form, **options)
    return f"upload.{form.lower()}", out.getvalue()


def picture(colour="red", size=(600, 400), form="PNG", mode="RGB", **options):
    return picture_of(Image.new(mode, size, colour), form, **options)


def opened(data):
    return Image.open(BytesIO(data))
