// A closure over a table, and a class with a field.
console.log("Closure is ready");

class Tally {
  counts = { R: 0, P: 0, S: 0 };
  commonest() {
    return [..."RPS"].sort((a, b) => this.counts[b] - this.counts[a])[0];
  }
}

const choose = (() => {
  const after = { R: new Tally(), P: new Tally(), S: new Tally() };
  return (mine, theirs) => {
    if (theirs.length < 2) return "rock";
    after[theirs.at(-2)].counts[theirs.at(-1)]++;
    return { R: "P", P: "S", S: "R" }[after[theirs.at(-1)].commonest()];
  };
})()
