key_sources += files('keys.c')
runtime_sources += files(
  'animator/animation.c',
  'animator/check.c',
  'animator/define.c',
  'animator/define_layers.c',
  'animator/define_montages.c',
  'animator/define_solvers.c',
  'animator/easing.c',
  'animator/evaluate.c',
  'animator/inertia.c',
  'animator/layers.c',
  'animator/machine.c',
  'animator/montages.c',
  'animator/plays.c',
  'animator/sockets.c',
  'animator/solve.c',
  'animator/sync.c',
  'blend.c',
  'blend_space.c',
  'builder.c',
  'clip.c',
  'hitboxes.c',
  'markers.c',
  'marks.c',
  'mask.c',
  'model.c',
  'pose.c',
  'ragdoll.c',
  'retarget.c',
  'retarget_clip.c',
  'root_motion.c',
  'shots.c',
  'skeleton.c',
  'strips.c',
)

if get_option('simd')
  cc.has_header('simde/x86/sse2.h', required: true)
endif

# No square root here is of a negative number, so none need be able to set errno.
kernel_args = library_args + cc.get_supported_arguments('-fno-math-errno')
avx2_args = host_machine.cpu_family() == 'x86_64' ? cc.get_supported_arguments('-mavx2') : []
if is_windows and cc.get_id() == 'gcc'
  # It aligns the stack to only 16 bytes there, yet spills with moves that need 32.
  avx2_args += cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
endif
kernel_sets = {
  'kernels': [[], files('ik/aim.c', 'ik/fabrik.c', 'ik/limits.c', 'ik/on_poses.c', 'ik/two_bone.c',
                        'kernels_1.c', 'kernels_4.c')],
  'kernels-avx2': [avx2_args, files('kernels_8.c')],
}
foreach name, set : kernel_sets
  runtime_objects += static_library('gaskit-' + name, set[1],
    include_directories: private_includes,
    c_args: kernel_args + set[0],
    gnu_symbol_visibility: 'hidden').extract_all_objects(recursive: false)
endforeach
