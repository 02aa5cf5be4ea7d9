import { Alarm, Headline, Warnings, capitalised } from "../ui/Result";
import { GUESSED_WIDTH } from "./reading";
import { coverage, placement, plan, project } from "./store";

const BADGES = { breach: "Breach", unmet: "Zone not met", partial: "Zone not met" };

const GUESS = `the scale is a guess: the page is taken to be ${GUESSED_WIDTH} wide. Until it is set, walls may be misread too.`;

const withFullStop = (words: string) => (words.endsWith(".") ? words : `${words}.`);

/** The worst thing that is true comes first: a breach, an unmet zone, a doubtful reading, and only then the figures. */
export function Verdict() {
  const own = plan.value;
  const placed = placement.value;
  const latest = coverage.latest.value;
  if (!own) return null;
  const doubts = [...(own.isScaleGuessed ? [GUESS] : []), ...own.warnings];
  if (placed?.json.status === "infeasible") {
    return (
      <>
        <Headline status="infeasible">{placed.json.reason}</Headline>
        <Warnings warnings={doubts} />
      </>
    );
  }
  // A proof stands only beside the figures of the cameras that it is about.
  if (latest?.input.plan.source !== own.source || (placed && latest.input.cameras !== project.work.value.cameras))
    return null;

  const { headline, alarms: all } = latest.value;
  const { details, warnings } = placed ?? latest.value;
  const alarms = latest.input.cameras.length > 0 ? all : [];
  const troubles = [
    ...alarms.map(({ kind, words }) => ({ badge: BADGES[kind], words })),
    ...doubts.map((doubt) => ({ badge: "Check the plan", words: capitalised(doubt) })),
  ];
  const [worst, ...rest] = troubles;
  return (
    <>
      {worst ? (
        <Alarm badge={worst.badge}>
          {worst.words} {rest.length > 0 && <small>And {rest.length} more, below.</small>}
        </Alarm>
      ) : (
        <Headline status={placed?.json.status}>{headline}</Headline>
      )}
      <Warnings warnings={worst ? [] : warnings} />
      <p>{[...(worst && headline ? [headline] : []), ...details].map(withFullStop).join(" ")}</p>
      <Warnings warnings={[...rest.map(({ words }) => words), ...(worst ? warnings : [])]} />
    </>
  );
}
