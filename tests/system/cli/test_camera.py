"""Where the camera goes: by itself, and when told."""
import math

import fixtures
from harness import CommandTest

SIZE = 100


class Framing(CommandTest):
    def assert_tight(self, model, *arguments, margin=0.06, size=(SIZE, SIZE)):
        """The model is centred, keeps out of the margin, and touches it along one axis."""
        left, top, right, bottom = self.outline(model, "--size", "%dx%d" % size, *arguments)
        self.assert_close((left + right, top + bottom), size, 3)
        self.assert_close([min(left - margin * size[0], top - margin * size[1])], [0], 2)
        return right - left, bottom - top

    def test_a_model_fills_the_picture_at_any_size_and_place(self):
        for fields in ({}, {"scale": [1e-6] * 3}, {"scale": [1e7] * 3}, {"translation": [6378137, 0, 4e6]},
                       {"scale": [20, 1, 1]}, {"scale": [1, 20, 1]}, {"scale": [1, 1, 20]}):
            with self.subTest(fields):
                self.assert_tight(fixtures.cube(**fields))

    def test_a_flat_model_shows_its_face_whichever_way_it_is_turned(self):
        half = math.sqrt(0.5)
        for rotation in ([0, 0, 0, 1], [0, 1, 0, 0], [0, half, 0, half], [0, -half, 0, half], [half, 0, 0, half], [-half, 0, 0, half]):
            with self.subTest(rotation):
                self.assertGreater(min(self.assert_tight(fixtures.square(rotation=rotation))), 0.55 * SIZE)

    def test_wide_tall_and_orthographic_pictures_are_as_tight(self):
        self.assert_tight(fixtures.cube(), size=(200, 50))
        self.assert_tight(fixtures.cube(), size=(50, 200))
        self.assert_tight(fixtures.cube(), "--ortho")
        self.assert_tight(fixtures.cube(), "--fovy", 80)
        self.assert_tight(fixtures.cube(), "--margin", 0.25, margin=0.25)

    def test_the_pose_is_what_is_framed(self):
        self.assert_tight(fixtures.showcase(), "--animation", "Right", "--time", 2)

    def test_a_single_point_is_seen(self):
        model = fixtures.Gltf()
        model.node(mesh=model.mesh([(5, 5, 5)], mode=fixtures.POINTS))
        self.assert_close(self.outline(model), (32, 32, 32, 32), 4)


class Views(CommandTest):
    def camera(self, *arguments):
        return self.json("render", self.write("a.gltf", fixtures.cube()), "-o", "a.png", "--size", 16, *arguments)["camera"]

    def test_azimuth_and_elevation_pick_the_side(self):
        box = fixtures.cube(scale=[4, 2, 1])
        for azimuth, elevation, expected in ((0, 0, (0, 16, 64, 48)), (90, 0, (16, 0, 48, 64)), (0, 90, (0, 24, 64, 40))):
            self.assertEqual(self.outline(box, "--azimuth", azimuth, "--elevation", elevation, "--ortho", "--margin", 0), expected)
        self.assertGreater(self.camera("--azimuth", 90, "--elevation", 0)["eye"][0], 1)

    def test_a_given_camera_is_used_as_it_is(self):
        self.assertEqual(self.outline(fixtures.square(), "--eye", "0,0,4", "--target", "0,0,0", "--fovy", 90), (24, 24, 40, 40))
        self.assertEqual(self.outline(fixtures.square(), "--eye", "-1,0,4", "--target", "-1,0,0", "--fovy", 90), (32, 24, 48, 40))

    def test_the_planes_cut(self):
        for plane in (["--near", 4.5], ["--far", 3.5]):
            self.assertIsNone(self.outline(fixtures.square(), "--eye", "0,0,4", *plane))

    def test_an_eye_alone_looks_at_the_model_even_from_straight_above(self):
        self.assert_close(self.outline(fixtures.cube(translation=[9, 0, 0]), "--eye", "9,5,0", "--fovy", 90), (24, 24, 40, 40), 0)

    def test_a_close_eye_widens_the_view_to_hold_the_model(self):
        # The ball round the square has a radius of sqrt(2), so from sqrt(6) away the view's slope is sqrt(1/2).
        self.assert_close(self.outline(fixtures.square(), "--eye", f"0,0,{math.sqrt(6)}"), (13.5, 13.5, 50.5, 50.5), 1)

    def test_a_target_alone_is_centred_with_the_whole_model_in_view(self):
        view = ["--target", "-1,0,0", "--azimuth", 0, "--elevation", 0, "--margin", 0]
        self.assertEqual(self.outline(fixtures.square(), *view), (32, 16, 64, 48))

    def test_a_camera_of_the_file_is_taken_by_name_or_number(self):
        for camera in ("Lens", 0):
            self.assertEqual(self.outline(fixtures.showcase(), "--camera", camera), (24, 24, 40, 40))
        self.strata("render", "model.gltf", "-o", "a.png", "--camera", 1, status=1, says=["--camera", '"Lens"'])

    def test_json_gives_the_matrices_column_by_column(self):
        camera = self.camera("--eye", "1,2,5", "--target", "1,2,0", "--fovy", 90, "--near", 1, "--far", 9)
        self.assert_close(camera["view"], [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, -2, -5, 1])
        self.assert_close(camera["projection"], [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.25, -1, 0, 0, -2.25, 0])
