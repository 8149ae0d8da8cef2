"""The demos that take input, in a real window."""
import os

from desktop import WindowTest, area_of, centre

BIN = os.environ["STRATA_BIN"]


class Windows(WindowTest):
    def test_the_three_triangles_show_and_follow_a_resize(self):
        self.start(f"{BIN}/three_triangles", title="Three triangles")
        picture = self.see("the red triangle", lambda picture: picture.getpixel((320, 230)) == (255, 0, 0))
        self.assertEqual([picture.getpixel(at) for at in ((120, 240), (170, 230), (255, 265))],
                         [(0, 0, 255), (0, 102, 0), (0, 102, 0)])
        self.xdotool("windowsize", self.window, 800, 400)
        self.see("the triangles in the new middle", lambda picture: picture.getpixel((520, 230)) == (255, 0, 0))

    def test_the_editor_selects_drags_undoes_and_redoes(self):
        self.start(f"{BIN}/editor", title="Drag a shape")
        box = lambda picture: area_of(picture, "R") or (0, 0, 0, 0)
        first = box(self.see("the red box", lambda picture: area_of(picture, "R")))
        self.drag(centre(first), -120, 60)
        moved = box(self.see("the box elsewhere", lambda picture: 0 < centre(box(picture))[0] < centre(first)[0] - 100))
        self.press("ctrl+z")
        self.see("the box back", lambda picture: max(abs(a - b) for a, b in zip(box(picture), first)) <= 2)
        self.press("ctrl+y")
        self.see("the box moved again", lambda picture: box(picture) == moved)
