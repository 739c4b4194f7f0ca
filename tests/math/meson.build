has_cglm = cc.has_header('cglm/cglm.h', required: get_option('tests'))
suites += {'math': ['scalars', 'transforms'] + (has_cglm ? ['cglm'] : [])}
