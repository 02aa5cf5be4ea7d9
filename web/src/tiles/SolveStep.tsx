import { Checkbox } from "../ui/controls";
import { count, list, pack, sample } from "./actions";
import { puzzle } from "./store";

const QUESTIONS = [
  { words: "Count", means: "the exact number of tilings", act: count },
  { words: "Step through", means: "every tiling, one by one", act: list },
  { words: "Sample", means: "a tiling at random", act: sample },
  { words: "Pack", means: "as many cells as can be covered", act: pack },
];

export function SolveStep() {
  const { gaps, upToSymmetry, laid } = puzzle.work.value;
  return (
    <>
      <ul class="questions stack">
        {QUESTIONS.map(({ words, means, act }) => (
          <li key={words}>
            <button onClick={() => void act()}>{words}</button>
            {means}
          </li>
        ))}
      </ul>
      <Checkbox
        label="Count turns and mirror images once"
        value={upToSymmetry}
        onChange={(value) => puzzle.change({ upToSymmetry: value })}
      />
      <Checkbox label="Let cells stay bare" value={gaps} onChange={(value) => puzzle.change({ gaps: value })} />
      {laid.length > 0 && <p>The pieces that you laid under Play stay where they are.</p>}
    </>
  );
}
