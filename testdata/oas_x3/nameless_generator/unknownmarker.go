package unknownmarker

import "context"

type Runs struct{ client *Client }

func (r *Runs) Latest(ctx context.Context) (Run, error) { // want "R-RES-OAS-X3"
	_, err := r.client.GetRun(ctx)
	return Run{}, err
}
