if has_content
  executable('fight', 'fight.c', c_args: private_args, dependencies: gaskit_content_dep)
endif
