import { Prose } from '../prose/index.ts';
import Overview from './overview.mdx';

export default function PapersPage(): React.JSX.Element {
  return (
    <Prose>
      <Overview />
    </Prose>
  );
}
