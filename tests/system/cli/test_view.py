"""The viewer's controls, in a real window. The model is the showcase: a red square in front of a green one."""
import time
from pathlib import Path

import fixtures
from desktop import WindowTest, area_of, centre, width
from harness import STRATA
from PIL import ImageChops


def has_orange(picture):
    return any(r > 240 and 120 < g < 190 and b < 60 for _, (r, g, b) in picture.getcolors(1 << 20))


def red(picture):
    return area_of(picture, "R")


class Viewer(WindowTest):
    def view(self, model=None, *options, size="600x400", command=("view",)):
        """Gives the box of the red square, once it shows."""
        self.size = tuple(map(int, size.split("x")))
        self.write("model.gltf", model or fixtures.showcase())
        self.start(STRATA, *command, "model.gltf", "--size", size, "--samples", 1, "--quiet", *options, title="model.gltf - Strata")
        return red(self.see("the model", red))

    def screen(self):
        """The window, less its compass."""
        picture = super().screen().crop((0, 0, *self.size))
        picture.paste((0, 0, 0), (self.size[0] - 100, self.size[1] - 160, self.size[0], self.size[1]))
        return picture

    def see_red(self, what, condition):
        return red(self.see(what, lambda picture: red(picture) and condition(red(picture))))

    def see_change(self, what, before):
        return self.see(what, lambda picture: ImageChops.difference(picture, before).getbbox())

    def see_again(self, what, before):
        return self.see(what, lambda picture: not ImageChops.difference(picture, before).getbbox())

    def processor_ticks(self):
        return sum(map(int, Path(f"/proc/{self.program.pid}/stat").read_text().rpartition(")")[2].split()[11:13]))

    def sleeps(self):
        before = self.processor_ticks()
        time.sleep(1)
        return self.processor_ticks() == before

    def test_the_mouse_orbits_pans_and_zooms_and_enter_resets(self):
        first = self.view(fixtures.square(), "--azimuth", 0, "--elevation", 0, "--margin", 0.3)
        middle = centre(first)
        self.drag(middle, 100, 0)
        self.see_red("the square from aside", lambda box: width(box) < 0.9 * width(first))
        for button, shift in ((3, False), (2, False), (1, True)):
            self.press("Return")
            self.see_red("the first view", lambda box: box == first)
            self.xdotool("keydown" if shift else "keyup", "shift")
            self.drag(middle, -60, 30, button)
            self.xdotool("keyup", "shift")
            self.see_red("the square to follow the pointer", lambda box: all(
                abs(got - was - moved) <= 2 for got, was, moved in zip(box, first, (-60, 30, -60, 30))))
        self.press("Return")
        self.see_red("the first view", lambda box: box == first)
        self.click(first[:2], button=4)
        zoomed = self.see_red("a larger square", lambda box: width(box) > width(first) + 5)
        self.assert_close(zoomed[:2], first[:2], 2)

    def test_a_click_selects_x_hides_and_control_z_undoes(self):
        first = self.view(None, "--azimuth", 0, "--elevation", 0, "--margin", 0.3)
        self.click(centre(first))
        self.wait("the path", lambda: "selected Rig/Front" in Path("stdout").read_text())
        self.see("the outline", lambda picture: has_orange(picture.crop((first[0] - 4, first[1] + 20, first[0], first[3]))))
        self.press("x")
        self.see("the square behind", lambda picture: not red(picture) and area_of(picture, "G"))
        self.press("ctrl+z")
        self.see("the red square again", red)
        self.press("f")
        self.see_red("the selection framed", lambda box: box != first)

    def test_a_section_follows_its_knob_flips_and_is_undone(self):
        whole = self.view(fixtures.square(), "--azimuth", 0, "--elevation", 0, "--margin", 0.3)
        knob = centre(whole)

        def see_sides(what, left, right):
            self.see_red(what, lambda box: abs(box[0] - left) <= 3 and abs(box[2] - right) <= 3)

        self.press("y")
        see_sides("the left half", whole[0], knob[0])
        self.drag(knob, 40, 15)
        see_sides("more of it", whole[0], knob[0] + 40)
        self.press("shift+y")
        see_sides("the rest", knob[0] + 40, whole[2])
        self.press("ctrl+z", "ctrl+z")
        see_sides("the left half again", whole[0], knob[0])
        self.press("y", "y", "y")
        self.see_red("all of it", lambda box: box == whole)

    def test_two_clicks_measure_between_the_corners_that_they_are_near(self):
        left, top, right, bottom = self.view(fixtures.square(), "--azimuth", 0, "--elevation", 0, "--margin", 0.3)
        self.press("ctrl+m")
        self.click((left + 3, top + 3))
        self.click((right - 3, bottom - 3))
        self.wait("the diagonal", lambda: "measured 2.82843 m from -1 1 0 to 1 -1 0" in Path("stdout").read_text())
        middle = centre((left, top, right, bottom))
        self.see("the length on the ruler", lambda picture: picture.getpixel(middle) != (255, 0, 0))
        self.press("ctrl+m")
        self.see("no ruler", lambda picture: picture.getpixel(middle) == (255, 0, 0))

    def test_the_tree_selects_and_hides(self):
        self.view(size="860x400")
        row_of_front = 107
        self.click((120, row_of_front))
        self.wait("the path", lambda: "selected Rig/Front" in Path("stdout").read_text())
        self.click((251, row_of_front))
        self.see("no red square", lambda picture: not red(picture))
        self.press("ctrl+z")
        self.see("the red square again", red)

    def test_keys_choose_the_side_the_projection_the_camera_and_the_variant(self):
        self.view()
        self.press("1")
        self.see("the front alone", lambda picture: red(picture) and not area_of(picture, "G"))
        self.press("3")
        self.see("the squares edge on", lambda picture: width(red(picture)) < 60)
        self.press("1", "c")
        self.see_red("a square of 2 m from 4 m at 90 degrees", lambda box: abs(width(box) - 100) <= 2)
        self.press("v")
        self.see("the blue variant", lambda picture: not red(picture) and width(area_of(picture, "B")) > 90)

    def test_seven_looks_down_and_five_is_orthographic(self):
        model = fixtures.cube(scale=[1, 0.1, 0.25])
        self.view(model, "--margin", 0.2)
        self.press("7")
        above = self.see_red("the top, four times as wide as deep", lambda box: abs(width(box) / (box[3] - box[1]) - 4) < 0.1)
        self.press("5")
        self.see_red("the top no longer nearer than the target", lambda box: width(box) < width(above))

    def test_each_panel_and_guide_comes_and_goes(self):
        self.view(fixtures.cube())
        self.xdotool("mousemove", 5, 300)
        plain = self.screen()
        for key in "hgesbntp":
            self.press(key)
            self.see_change(f"what {key} shows", plain)
            self.press(key)
            self.see_again(f"the end of what {key} shows", plain)

    def test_the_light_is_set_by_keys_and_by_its_panel_and_outlasts_a_reload(self):
        middle = centre(self.view(fixtures.square(), "--margin", 0.3, "--tonemap", "none", size="860x400"))
        self.press("minus", "minus")
        self.see("a stop less, which is 188 in sRGB", lambda picture: picture.getpixel(middle)[:3] == (188, 0, 0))
        self.write("model.gltf", fixtures.square(fixtures.GREEN))
        self.press("r", "p")
        self.see("the new model as dark", lambda picture: picture.getpixel(middle)[:3] == (0, 188, 0))
        self.click((830, 246))
        self.see("half a stop more", lambda picture: picture.getpixel(middle)[:3] == (0, 219, 0))

    def test_space_plays_w_takes_the_next_clip_and_the_timeline_seeks(self):
        first = self.view(None, "--eye", "0,0,30", "--target", "0,0,0")
        self.press("space")
        self.see_red("a move to the right", lambda box: box[0] > first[0] + 10)
        self.press("w")
        self.see_red("a move up", lambda box: box[0] == first[0] and box[1] < first[1] - 10)
        self.press("space")
        self.drag((350, 366), -300, 0)
        self.see_red("the start of the clip", lambda box: box == first)

    def test_f12_saves_what_is_seen_and_an_idle_window_sleeps(self):
        first = self.view(fixtures.square(), "--margin", 0.2, command=())
        self.press("F12")
        self.wait("the file", lambda: "saved model-1.png" in Path("stdout").read_text())
        self.assertEqual(red(self.picture("model-1.png")), first)
        self.wait("a second with no work", self.sleeps)

    def test_an_idle_window_refines_and_then_sleeps(self):
        self.view(fixtures.square(), "--margin", 0.2, "--refine", 4, size="300x200")

        def has_smooth_edges(picture):
            """One frame of one sample has no pixel between the red and the background."""
            return sum(count for count, (r, g, b) in picture.getcolors(1 << 20) if 120 < r < 235 and g < 70 and b < 70) > 20
        self.see("smooth edges", has_smooth_edges)
        self.wait("a second with no work", self.sleeps)
        self.assertTrue(has_smooth_edges(self.screen()))

    def test_escape_and_control_q_quit(self):
        for key in ("Escape", "ctrl+q"):
            self.view(fixtures.square())
            self.press(key)
            self.assertEqual(self.program.wait(60), 0)

    def test_watching_keeps_the_camera_and_outlasts_a_half_written_file(self):
        first = self.view(fixtures.square(), "--watch", "--margin", 0.3)
        self.drag(centre(first), -80, 0, button=3)
        moved = self.see_red("the pan", lambda box: box[0] < first[0] - 70)
        before = self.screen()
        green = fixtures.square(fixtures.GREEN).text()
        self.write("model.gltf", green[:100])
        self.wait("the message", lambda: "model.gltf" in Path("stderr").read_text())
        complaining = self.see_change("the message on screen", before)
        self.assertEqual(complaining.crop(moved).tobytes(), before.crop(moved).tobytes())
        self.write("model.gltf", green)
        self.see("the new model in the old place", lambda picture: area_of(picture, "G") == moved)

    def test_a_dropped_panorama_lights_the_model_and_a_dropped_model_replaces_it(self):
        self.view(fixtures.square())
        self.drop(self.write("a lit model.gltf", fixtures.square(fixtures.WHITE, unlit=False)))
        self.see("the other model", lambda picture: not red(picture))
        self.drop(self.write("green.hdr", fixtures.panorama(lambda across: fixtures.GREEN)))
        self.see("green light", lambda picture: width(area_of(picture, "G")) > 100)

    def test_with_no_display_it_says_what_to_do(self):
        self.strata("view", self.write("model.gltf", fixtures.square()), status=1, says=["display"])


class OnTheDesktop(WindowTest):
    def test_the_window_s_class_is_the_name_of_its_desktop_file(self):
        self.start(STRATA, self.write("model.gltf", fixtures.square()), title="model.gltf - Strata")
        self.assertIn(self.window, self.xdotool("search", "--class", "^strata$").split())
