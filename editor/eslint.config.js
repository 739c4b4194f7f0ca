import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

const message = 'Names from a file must stay text.';

export default typescript.config(js.configs.recommended, typescript.configs.recommended, {
  plugins: { 'react-hooks': hooks },
  rules: {
    'react-hooks/rules-of-hooks': 'error',
    'react-hooks/exhaustive-deps': 'error',
    // tsc knows the browser's names, in the report's JavaScript too.
    'no-undef': 'off',
    eqeqeq: ['error', 'smart'],
    'no-eval': 'error',
    'no-new-func': 'error',
    'no-restricted-syntax': [
      'error',
      { selector: 'JSXAttribute[name.name="dangerouslySetInnerHTML"]', message },
      { selector: 'AssignmentExpression > MemberExpression.left[property.name=/^(inner|outer)HTML$/]', message },
      { selector: 'MemberExpression[property.name="insertAdjacentHTML"]', message },
    ],
  },
});
